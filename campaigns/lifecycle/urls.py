from django.urls import path

from campaigns.lifecycle import views

app_name = "lifecycle"
urlpatterns = [
    path("", views.data, name="data"),
    path("exports/", views.export, name="export"),
    path("exports/<int:pk>/", views.download, name="download"),
    path("exports/<int:pk>/delete/", views.discard, name="discard"),
    path("delete/", views.delete, name="delete"),
]
