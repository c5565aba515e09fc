from django.urls import path

from contacts.opt_out_lists import views

app_name = "opt_out_lists"
urlpatterns = [
    path("", views.opt_out_lists, name="list"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/confirm/", views.confirm, name="confirm"),
    path("<int:pk>/discard/", views.discard, name="discard"),
    path("<int:pk>/rejected.csv", views.download_rejected, name="rejected"),
]
