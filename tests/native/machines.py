from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

QUICK = settings(
    max_examples=40,
    stateful_step_count=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


def explore(machine, core):
    run_state_machine_as_test(lambda: machine(core), settings=QUICK)
