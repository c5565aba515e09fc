"""When a list counts as bad. Each line is a share plus a fixed allowance, which absorbs a run of bad luck.

A confidence bound, checked again after every message, would hold many healthy lists. A straight line above the healthy
share is crossed rarely however often it is checked.
"""

from crm.workspaces.tenancy import current_workspace

UNREACHABLE_ALLOWANCE = 10
OPT_OUT_ALLOWANCE = 5


def unreachable_line(sent: int) -> float:
    return UNREACHABLE_ALLOWANCE + sent * current_workspace().trial_unreachable_percent / 100


def opt_out_line(delivered: int) -> float:
    return OPT_OUT_ALLOWANCE + delivered * current_workspace().trial_opt_out_percent / 100


def too_many_unreachable(unreachable: int, sent: int) -> bool:
    return unreachable >= unreachable_line(sent)


def too_many_opt_outs(opted_out: int, delivered: int) -> bool:
    return opted_out >= opt_out_line(delivered)
