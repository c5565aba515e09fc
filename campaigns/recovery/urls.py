from django.urls import path

from campaigns.recovery import views

app_name = "recovery"
urlpatterns = [
    path("<int:pk>/incident/", views.latest, name="latest"),
    path("<int:pk>/incidents/", views.history, name="history"),
    path("incidents/<int:pk>/", views.stopped, name="stopped"),
    path("incidents/<int:pk>/hold/", views.hold, name="hold"),
    path("incidents/<int:pk>/cause/", views.cause, name="cause"),
    path("incidents/<int:pk>/failed/", views.export, name="export"),
    path("incidents/<int:pk>/cuts/", views.cuts, name="cuts"),
    path("incidents/<int:pk>/cuts/<slug:slug>/", views.cut_people, name="people"),
    path("incidents/<int:pk>/cuts/<slug:slug>/change/", views.make_cut, name="cut"),
    path("incidents/<int:pk>/message/", views.message, name="message"),
    path("incidents/<int:pk>/restart/", views.restart, name="restart"),
    path("incidents/<int:pk>/restart/progress/", views.progress, name="progress"),
    path("incidents/<int:pk>/end/", views.end, name="end"),
]
