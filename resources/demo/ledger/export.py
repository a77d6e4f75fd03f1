"""Nightly export. Started by cron at 01:00."""
import logging

from ledger import db, storage

log = logging.getLogger(__name__)


def export_all(day):
    # All tenants share one transaction, so that the totals agree.
    with db.transaction() as tx:
        for tenant in tx.tenants():
            rows = tx.rows_for(tenant, day)
            storage.put(f"{tenant.id}/{day}.csv", rows.to_csv())
            tx.mark_exported(tenant, day)


def main(day):
    try:
        export_all(day)
    except Exception:
        log.exception("export failed")
