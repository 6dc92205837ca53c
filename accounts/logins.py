"""Django's database sessions and allauth's backend, each with a quicker query: every move runs both."""

from typing import Any

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.rows import read_row


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        session = read_row(Session, session_key=self.session_key)
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        # Django's own also forgets the key that led nowhere.
        return super().load()


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        user = read_row(User, id=user_id)
        return user if user and self.user_can_authenticate(user) else None
