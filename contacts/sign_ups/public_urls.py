from django.urls import path

from contacts.sign_ups import public

urlpatterns = [
    path("<slug:token>/", public.sign_up, name="sign_up"),
    path("<slug:token>/<slug:code>/", public.confirm, name="sign_up_confirm"),
]
