from allauth.account import auth_backends


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    """Stored sessions name this class by its path, so moving it would log everyone out."""
