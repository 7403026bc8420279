"""`follow`."""

import logging
from pathlib import Path

import click

from clio_summarizer.cli.options import home_option


@click.command()
@click.argument("compose", type=click.Path(path_type=Path))
@click.option("--backfill", is_flag=True, help="Also label the blobs that were there before their rule.")
@click.option("--retry", is_flag=True, help="Try the failed, partial and deleted labels again.")
@click.option(
    "--sweep",
    metavar="SECONDS",
    type=click.FloatRange(min=0, min_open=True),
    default=300,
    show_default=True,
    help="How often to check every tag for changes that left no hint.",
)
@home_option
def follow(compose: Path, backfill: bool, retry: bool, sweep: float, home: Path) -> None:
    """Label what IOWarp's own clients write, until Ctrl-C. Run one on each node.

    It finds IOWarp through $CLIO_SERVER_CONF. From COMPOSE it takes the clio_cae_summarizer entry, whose
    next_pool_id is the IOWarp pool to follow.
    """
    from clio_summarizer.cluster import follower
    from clio_summarizer.runtime.reporting import Reporter

    Reporter(logging.INFO)
    follower.follow(compose, home, follower.Orders(sweep, backfill, retry))
