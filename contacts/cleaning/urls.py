from django.urls import path

from contacts.cleaning import views

app_name = "cleaning"
urlpatterns = [
    path("", views.overview, name="overview"),
    path("doubts/", views.review_doubts, name="doubts"),
    path("duplicates/", views.review_duplicates, name="duplicates"),
    path("duplicates/card/", views.duplicates_card, name="duplicates_card"),
    path("keep/<int:pk>/", views.keep, name="keep"),
    path("<slug:slug>/", views.queue_page, name="queue"),
    path("<slug:slug>/all/", views.change_all, name="change_all"),
]
