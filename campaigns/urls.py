from django.urls import path

from campaigns.overviews.views.home import home
from campaigns.views import calendar, checking, composing, editing, launching, protection, reading

app_name = "campaigns"
urlpatterns = [
    path("", home, name="home"),
    path("campaigns/", reading.campaign_list, name="list"),
    path("campaigns/calendar/", calendar.month, name="calendar"),
    path("campaigns/new/", editing.new, name="new"),
    path("campaigns/<int:pk>/", reading.detail, name="detail"),
    path("campaigns/<int:pk>/edit/", editing.edit, name="edit"),
    path("campaigns/<int:pk>/message/", composing.message, name="message"),
    path("campaigns/<int:pk>/test/", composing.send_test, name="test"),
    path("campaigns/<int:pk>/reschedule/", calendar.reschedule, name="reschedule"),
    path("campaigns/<int:pk>/unschedule/", calendar.unschedule, name="unschedule"),
    path("campaigns/<int:pk>/stand-in/", protection.use_stand_in, name="stand_in"),
    path("campaigns/<int:pk>/delete/", editing.delete, name="delete"),
    path("campaigns/<int:pk>/forecast/<slug:group>/", checking.forecast_people, name="people"),
    path("campaigns/<int:pk>/launch/", checking.launch, name="launch"),
    path("campaigns/<int:pk>/fix/", checking.fix, name="fix"),
    path("campaigns/<int:pk>/pause/", launching.pause, name="pause"),
    path("campaigns/<int:pk>/resume/", launching.resume, name="resume"),
    path("campaigns/<int:pk>/cancel/", launching.cancel, name="cancel"),
    path("campaigns/<int:pk>/retry/", launching.retry, name="retry"),
    path("campaigns/<int:pk>/switch-template/", protection.switch_template, name="switch_template"),
    path("campaigns/<int:pk>/lift-rules/", protection.lift_rules, name="lift_rules"),
    path("campaigns/trials/<int:pk>/release/", protection.release_list, name="release_list"),
    path("campaigns/trials/<int:pk>/drop/", protection.drop_list, name="drop_list"),
    path("campaigns/<int:pk>/not-reached/export/", protection.export_not_reached, name="export_not_reached"),
    path("campaigns/<int:pk>/not-reached/tag/", protection.tag_not_reached, name="tag_not_reached"),
    path("campaigns/<int:pk>/export/", reading.export, name="export"),
]
