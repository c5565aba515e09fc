from django.urls import path

from deliveries.chat_links import views

app_name = "chat_links"
urlpatterns = [
    path("", views.link_list, name="list"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/qr/", views.qr, name="qr"),
    path("<int:pk>/edit/", views.edit, name="edit"),
    path("<int:pk>/delete/", views.delete, name="delete"),
]
