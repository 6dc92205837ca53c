from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"  # allauth's own section of the admin is called Accounts.

    def ready(self) -> None:
        from accounts import emails, receivers  # noqa: F401
