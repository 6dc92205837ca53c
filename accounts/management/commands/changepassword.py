from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        """Finds the account as a login does, in whatever case or form its name is typed."""
        if user := User.objects.named(options["username"] or "").first():
            options["username"] = user.username
        return super().handle(*args, **options)
