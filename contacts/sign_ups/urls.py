from django.urls import path

from contacts.sign_ups import views

app_name = "sign_ups"
urlpatterns = [
    path("", views.form_list, name="list"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.detail, name="detail"),
]
