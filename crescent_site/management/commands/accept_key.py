from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from crescent_site.storage import keys, schema


class Command(BaseCommand):
    help = "Go on with the present secret key when the data's own is lost. Guests lose their games."

    def handle(self, *args: Any, **options: Any) -> None:
        if keys.fit_the_data(keys.current_keys()):
            self.stdout.write("The secret key fits the database already.")
            return
        if schema.is_behind():
            call_command("migrate", any_key=True, interactive=False, verbosity=0)
        keys.accept_current_key()
        self.stdout.write("The data now belongs to this key. Everyone is logged out, and guests start anew.")
