"""An address is an account's own only once it is confirmed."""

from allauth.account.models import EmailAddress

from accounts.models import User
from drivers.servers import free_ports
from drivers.table import PASSWORD, post
from tests.support.accounts import link_in, logged_in_as, sign_up_with, try_password

ADDRESS = "luna@example.org"
ADDRESSES, RESET = "/accounts/email/", "/accounts/password/reset/"
TAKEN = "Another account has this email address."


def mistyped_by(user):
    User.objects.filter(pk=user.pk).update(email=ADDRESS)
    EmailAddress.objects.create(user=user, email=ADDRESS, primary=True)


def test_a_mistyped_address_gets_no_reset_link(user, guest, outbox):
    mistyped_by(user)
    post(guest, RESET, {"email": ADDRESS})
    assert "no account there has confirmed this address" in outbox[0].body
    assert "http" not in outbox[0].body


def test_its_owner_signs_up_with_a_mistyped_address_and_takes_it_over(user, guest, new_browser, outbox):
    mistyped_by(user)
    sign_up_with(guest, username="luna", email=ADDRESS)
    assert logged_in_as(guest) == "luna"

    post(guest, link_in(outbox[-1]))

    assert list(EmailAddress.objects.values_list("user__username", "verified")) == [("luna", True)]
    assert User.objects.get(pk=user.pk).email == ""
    other_device = new_browser()
    try_password(other_device, PASSWORD, ADDRESS)
    assert logged_in_as(other_device) == "luna"


def test_a_confirmed_address_cannot_be_given_again(member, guest, outbox):
    owner = User.objects.create_user("luna")
    EmailAddress.objects.create(user=owner, email=ADDRESS, verified=True)
    assert TAKEN in post(member, ADDRESSES, {"email": ADDRESS.upper(), "action_add": ""}).text
    assert TAKEN in sign_up_with(guest, username="other", email=ADDRESS).text
    assert (EmailAddress.objects.count(), outbox) == (1, [])


def test_without_mail_the_first_account_keeps_an_address(member, guest):
    sign_up_with(guest, username="luna", email=ADDRESS)
    assert TAKEN in post(member, ADDRESSES, {"email": ADDRESS, "action_add": ""}).text


def test_sending_the_link_again_always_says_what_happened(member, user, outbox):
    def send(address=ADDRESS):
        return post(member, ADDRESSES, {"email": address, "action_send": ""}, follow=True).text

    mistyped_by(user)
    assert f"sent to {ADDRESS}" in send()
    assert "A link was sent a moment ago." in send()
    assert "That address is no longer on your account." in send("gone@example.org")
    assert len(outbox) == 1


def test_sign_up_says_that_a_link_went_out_and_what_it_is_for(guest, outbox):
    sign_up_with(guest, email=ADDRESS)
    assert f"A link was sent to {ADDRESS}. Open it, so that you can reset" in guest.get("/").text


def test_after_a_failed_mail_the_link_can_be_sent_at_once(guest, outbox, settings):
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, (settings.EMAIL_PORT,) = "127.0.0.1", free_ports(1)
    again = {"email": ADDRESS, "action_send": ""}
    sign_up_with(guest, email=ADDRESS)
    for page in (guest.get(ADDRESSES), post(guest, ADDRESSES, again, follow=True)):
        assert "could not be sent" in page.text
        assert "link was sent" not in page.text

    settings.EMAIL_BACKEND = working
    assert f"sent to {ADDRESS}" in post(guest, ADDRESSES, again, follow=True).text
    assert [mail.to for mail in outbox] == [[ADDRESS]]


def test_removing_a_mistyped_main_address_makes_the_next_one_main(member, user, outbox):
    mistyped_by(user)
    post(member, ADDRESSES, {"email": "right@example.org", "action_add": ""})
    post(member, ADDRESSES, {"email": ADDRESS, "action_remove": ""})
    assert list(EmailAddress.objects.values_list("email", "primary")) == [("right@example.org", True)]
    assert User.objects.get().email == "right@example.org"


def test_a_password_form_names_its_user_for_password_managers(member, user, guest, outbox):
    EmailAddress.objects.create(user=user, email=ADDRESS, verified=True)
    post(guest, RESET, {"email": ADDRESS})
    for client, path in ((member, "/.well-known/change-password"), (guest, link_in(outbox[0]))):
        page = client.get(path, follow=True).text
        assert 'autocomplete="username" value="player"' in page
        assert 'autocomplete="new-password"' in page
