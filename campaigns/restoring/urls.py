from django.urls import path

from campaigns.restoring import views

app_name = "restoring"
urlpatterns = [
    path("", views.review, name="review"),
    path("release/", views.release, name="release"),
    path("cancel/", views.cancel, name="cancel"),
]
