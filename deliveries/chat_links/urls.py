from django.urls import URLPattern

app_name = "chat_links"
urlpatterns: list[URLPattern] = []
