from django.urls import path

from campaigns.outgoing import views

app_name = "outgoing"
urlpatterns = [
    path("", views.endpoint_list, name="list"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/edit/", views.edit, name="edit"),
    path("<int:pk>/test/", views.test, name="test"),
    path("<int:pk>/rotate/", views.rotate, name="rotate"),
    path("<int:pk>/resume/", views.resume, name="resume"),
    path("<int:pk>/replay-failed/", views.replay_failed, name="replay_failed"),
    path("<int:pk>/delete/", views.delete, name="delete"),
    path("calls/<int:pk>/", views.call_detail, name="call"),
    path("calls/<int:pk>/replay/", views.replay, name="replay"),
]
