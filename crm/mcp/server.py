"""The tools, offered over standard input and output."""

import inspect
import os
from collections.abc import Callable
from importlib import metadata
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from crm.mcp.answers import CAUTION
from crm.mcp.explaining import Explaining
from crm.mcp.people import People
from crm.mcp.reporting import Reporting
from crm.mcp.rest import Rest
from crm.mcp.writing import Writing

INSTRUCTIONS = (
    "Wellsent is this business's WhatsApp CRM. For failing messages start with `diagnose`; for one customer use "
    "`explain_person`. Name campaigns, templates and numbers as the user does: if a name fits none or several, the "
    "error lists the choices. The user may never have seen an error code, so pass on the plain reasons and advice. "
    f"Nothing here can send, schedule or launch: a person does that in Wellsent. {CAUTION}"
)


def run() -> None:
    server_for(Rest.from_settings(os.environ)).run("stdio")


def server_for(rest: Rest) -> MCPServer:
    version = metadata.version("wellsent")
    server = MCPServer("wellsent", title="Wellsent", instructions=INSTRUCTIONS, version=version, log_level="WARNING")
    explaining, reporting, writing = Explaining(rest), Reporting(rest), Writing(rest)

    def offer(title: str, tool: Callable[..., Any], *, only_reads: bool = True) -> None:
        hints = ToolAnnotations(
            title=title, read_only_hint=only_reads, destructive_hint=False, idempotent_hint=True, open_world_hint=False
        )
        server.add_tool(tool, title=title, description=inspect.getdoc(tool), annotations=hints)

    offer("Why are my messages failing?", explaining.diagnose)
    offer("Number health", explaining.number_health)
    offer("Campaign report", reporting.campaign_report)
    offer("Why did one person get a message, or not?", People(rest).explain_person)
    offer("Explain an error code", explaining.explain_error)
    offer("Check a template's wording", writing.check_template)
    offer("Forecast a campaign", reporting.forecast_campaign)
    offer("Cost by country", reporting.cost_by_country)
    offer("Draft a campaign", writing.draft_campaign, only_reads=False)
    return server
