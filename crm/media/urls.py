from django.urls import path

from crm.media import views

app_name = "media"
urlpatterns = [path("<int:pk>/", views.file, name="file"), path("upload/", views.upload, name="upload")]
