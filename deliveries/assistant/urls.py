from django.urls import path

from deliveries.assistant import views

app_name = "assistant"
urlpatterns = [
    path("", views.home, name="home"),
    path("try/", views.try_question, name="try"),
    path("settings/", views.change_settings, name="settings"),
    path("answers/new/", views.edit_answer, name="new_answer"),
    path("answers/<int:pk>/", views.edit_answer, name="answer"),
    path("answers/<int:pk>/delete/", views.delete_answer, name="delete_answer"),
    path("unanswered/", views.unanswered, name="unanswered"),
    path("unanswered/<int:pk>/dismiss/", views.dismiss, name="dismiss"),
    path("activity/", views.show_activity, name="activity"),
]
