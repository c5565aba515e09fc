from django.urls import path

from deliveries import views

app_name = "deliveries"
urlpatterns = [
    path("", views.message_list, name="list"),
    path("export/", views.export, name="export"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/progress/", views.progress, name="progress"),
    path("contact/<int:pk>/history/", views.contact_history, name="history"),
    path("contact/<int:pk>/reach/", views.contact_reach, name="reach"),
    path("number/<int:pk>/usage/", views.usage, name="usage"),
    path("number/<int:pk>/test/", views.test_message, name="test"),
]
