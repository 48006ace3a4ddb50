# Alerts for one arena. docs/operations.md says what to do about each; alerts.test.yml tests them.
# Arena-wide gauges come from every process alike, so they are taken with max(), never summed.
groups:
  - name: melee
    rules:
      - alert: MeleeDown
        expr: absent(melee_database_up)
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "No Melee process can be scraped." }

      - alert: MeleeDatabaseDown
        expr: melee_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} cannot reach the database." }

      - alert: MeleeNothingRuns
        expr: max(melee_trials_waiting) > 0 and sum(melee_worker_slots_busy) == 0
        for: 5m
        labels: { severity: critical }
        annotations: { summary: "Trials are waiting, and no worker is running any." }

      - alert: MeleeQueueIsSlow
        expr: max(melee_trials_oldest_wait_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "A trial has waited {{ $value | humanizeDuration }} for a slot." }

      - alert: MeleeProviderFails
        expr: |
          sum by (provider) (increase(melee_provider_calls_total{result!~"replied|interrupted|overflow"}[10m])) >= 5
          and
          sum by (provider) (rate(melee_provider_calls_total{result!~"replied|interrupted|overflow"}[10m]))
            / sum by (provider) (rate(melee_provider_calls_total[10m])) > 0.25
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "Over a quarter of the calls to {{ $labels.provider }} fail." }

      - alert: MeleeSandboxesFail
        expr: sum by (instance) (increase(melee_trial_attempts_total{outcome="sandbox_error"}[15m])) >= 3
        labels: { severity: warning }
        annotations: { summary: "Sandboxes keep failing on {{ $labels.instance }}." }

      - alert: MeleeTrialsAreTakenOver
        expr: sum(increase(melee_trial_takeovers_total[30m])) > 10
        labels: { severity: warning }
        annotations: { summary: "Trials keep starting again, and each start is paid for." }

      - alert: MeleeCapIsNear
        expr: max(melee_spend_today_usd) / max(melee_spend_cap_usd) > 0.9
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "{{ $value | humanizePercentage }} of today's cap is spent." }

      - alert: MeleeRequestsFail
        expr: |
          sum(rate(melee_http_requests_total{status=~"5..", route!~"/api/health|/metrics"}[5m]))
            / sum(rate(melee_http_requests_total{route!~"/api/health|/api/live|/metrics"}[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations: { summary: "{{ $value | humanizePercentage }} of requests fail." }

      - alert: MeleeBoardsAreBehind
        expr: max(min_over_time(melee_board_lag_verdicts[10m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "The boards have not caught up with the verdicts for ten minutes." }

      - alert: MeleeProcessIsOverloaded
        expr: nodejs_eventloop_lag_p99_seconds > 0.25 and on (instance) melee_database_up
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} is too busy to answer promptly." }
