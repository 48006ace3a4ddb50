# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
tests:
  - name: a busy, healthy arena raises nothing
    interval: 1m
    input_series:
      - { series: 'melee_database_up{instance="a"}', values: 1x30 }
      - { series: 'melee_trials_waiting{instance="a"}', values: 40x30 }
      - { series: 'melee_trials_oldest_wait_seconds{instance="a"}', values: 60x30 }
      - { series: 'melee_worker_slots_busy{instance="a"}', values: 5x30 }
      - { series: 'melee_worker_slots_busy{instance="b"}', values: 0x30 }
      - { series: 'melee_provider_calls_total{provider="lab", result="replied"}', values: 0+90x30 }
      - { series: 'melee_provider_calls_total{provider="lab", result="server"}', values: 0+10x30 }
      - { series: 'melee_spend_today_usd{instance="a"}', values: 30x30 }
      - { series: 'melee_spend_today_usd{instance="b"}', values: 30x30 }
      - { series: 'melee_spend_cap_usd{instance="a"}', values: 50x30 }
      - { series: 'melee_http_requests_total{route="/", status="200"}', values: 0+10x30 }
      - { series: 'melee_http_requests_total{route="/api/health", status="503"}', values: 0+10x30 }
      - {
          series: 'melee_board_lag_verdicts{instance="a"}',
          values: 0 1 1 1 1 0 1 1 1 1 1 1 0 1 1 1 1 1 1 0 1 1 1 1 1 0 1 1 1 1 1,
        }
      - { series: 'nodejs_eventloop_lag_p99_seconds{instance="another program"}', values: 1x30 }
    promql_expr_test:
      - { expr: 'ALERTS{alertstate="firing"}', eval_time: 30m, exp_samples: [] }

  - name: an arena that cannot be scraped
    interval: 1m
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{ labels: '{alertname="MeleeDown"}', value: 1 }]

  - name: every other fault raises its alert
    interval: 1m
    input_series:
      - { series: 'melee_database_up{instance="a"}', values: 0x30 }
      - { series: 'melee_trials_waiting{instance="b"}', values: 3x30 }
      - { series: 'melee_trials_oldest_wait_seconds{instance="b"}', values: 0+60x30 }
      - { series: 'melee_worker_slots_busy{instance="b"}', values: 0x30 }
      - { series: 'melee_provider_calls_total{provider="lab", result="replied"}', values: 0+5x30 }
      - { series: 'melee_provider_calls_total{provider="lab", result="no_credit"}', values: 0+5x30 }
      - { series: 'melee_trial_attempts_total{instance="b", outcome="sandbox_error"}', values: 0+1x30 }
      - { series: 'melee_trial_takeovers_total{instance="b"}', values: 0+1x30 }
      - { series: 'melee_spend_today_usd{instance="b"}', values: 49x30 }
      - { series: 'melee_spend_cap_usd{instance="b"}', values: 50x30 }
      - { series: 'melee_http_requests_total{route="/", status="200"}', values: 0+10x30 }
      - { series: 'melee_http_requests_total{route="/", status="500"}', values: 0+1x30 }
      - { series: 'melee_board_lag_verdicts{instance="b"}', values: 1+1x30 }
      - { series: 'nodejs_eventloop_lag_p99_seconds{instance="a"}', values: 1x30 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="MeleeDatabaseDown"}', value: 1 }
          - { labels: '{alertname="MeleeNothingRuns"}', value: 1 }
          - { labels: '{alertname="MeleeQueueIsSlow"}', value: 1 }
          - { labels: '{alertname="MeleeProviderFails"}', value: 1 }
          - { labels: '{alertname="MeleeSandboxesFail"}', value: 1 }
          - { labels: '{alertname="MeleeTrialsAreTakenOver"}', value: 1 }
          - { labels: '{alertname="MeleeCapIsNear"}', value: 1 }
          - { labels: '{alertname="MeleeRequestsFail"}', value: 1 }
          - { labels: '{alertname="MeleeBoardsAreBehind"}', value: 1 }
          - { labels: '{alertname="MeleeProcessIsOverloaded"}', value: 1 }
