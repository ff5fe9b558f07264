# Prometheus alerts for Lazaret, scraped as the job "lazaret". docs/monitoring.md describes the metrics.
#
# Replicas report the same figures for their database, hence max(). With several databases, add the label that
# tells them apart to each `by`.
groups:
  - name: lazaret
    rules:
      - alert: LazaretDown
        expr: up{job="lazaret"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      - alert: LazaretNotReady
        expr: lazaret_ready == 0 or lazaret_database_scraped == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot use its database. /readyz and its log say why."

      - alert: LazaretDiskNearlyFull
        expr: lazaret_data_folder_free_bytes < 4e9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The data folder of {{ $labels.instance }} has {{ $value | humanize }}B of room left."

      - alert: LazaretLogNotSigned
        expr: max(lazaret_sealer_lag_seconds) > 300
        labels: {severity: critical}
        annotations:
          summary: "An audit event has gone unsigned for {{ $value | humanizeDuration }}."

      - alert: LazaretImportFailed
        expr: max by (definition) (lazaret_imports{status="FAILED"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "An import of {{ $labels.definition }} has failed. Restart or abandon it."

      - alert: LazaretImportsWaiting
        expr: max(lazaret_oldest_queued_import_age_seconds) > 900 or max(lazaret_expired_leases) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "No worker is taking an import that waits for one."

      - alert: LazaretWorkersLost
        expr: max(increase(lazaret_lease_takeovers_total[1h])) > 2
        labels: {severity: warning}
        annotations:
          summary: "Imports keep losing their workers. Look for servers that crash or freeze."

      - alert: LazaretExceptionsAgeing
        expr: max by (definition) (lazaret_oldest_open_exception_age_seconds) > 7 * 86400
        labels: {severity: info}
        annotations:
          summary: "A rejection of {{ $labels.definition }} has been open for {{ $value | humanizeDuration }}."

      - alert: LazaretManyRejections
        expr: >
          max by (definition) (increase(lazaret_rows_total{result="rejected"}[1d]))
          > 0.05 * max by (definition) (sum without (result) (increase(lazaret_rows_total[1d])))
        labels: {severity: info}
        annotations:
          summary: "More than 5% of the last day's records of {{ $labels.definition }} were rejected."

      - alert: LazaretWebhookFailed
        expr: max(lazaret_webhook_deliveries{state="FAILED"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "A webhook delivery has been given up."
