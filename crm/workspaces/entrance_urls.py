"""The addresses outside any workspace. Of allauth's, only those in use: there is no public sign-up."""

from allauth.account import views as allauth
from django.urls import path, re_path

from crm.workspaces.views import entrance, two_factor

urlpatterns = [
    path("", entrance.start, name="start"),
    path("set-up/", entrance.set_up, name="set_up"),
    path("workspaces/new/", entrance.new_workspace, name="new_workspace"),
    path("invitations/<slug:token>/", entrance.join, name="join"),
    path("account/sign-in/", allauth.login, name="account_login"),
    path("account/sign-in/code/", two_factor.ask_for_code, name="two_factor_code"),
    path("account/two-factor/", two_factor.manage, name="two_factor"),
    path("account/sign-out/", allauth.logout, name="account_logout"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    path("account/password/change/", allauth.password_change, name="account_change_password"),
    path("account/password/forgotten/", entrance.forgotten_password, name="account_reset_password"),
    path("account/password/link-sent/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^account/password/choose/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[\w-]+)/$",
        allauth.PasswordResetFromKeyView.as_view(success_url="/"),
        name="account_reset_password_from_key",
    ),
]
