from django.urls import path

from campaigns.overviews.views import home, statements, workspaces

app_name = "overviews"
urlpatterns = [
    path("trends/", home.trend_charts, name="trends"),
    path("statement/", statements.statement, name="statement"),
    path("statement/export/", statements.export_statement, name="statement_export"),
    path("workspaces/", workspaces.all_workspaces, name="workspaces"),
    path("workspaces/statements/", statements.together, name="statements"),
    path("workspaces/statements/export/", statements.export_together, name="statements_export"),
    path("workspaces/copy/", workspaces.copy, name="copy"),
]
