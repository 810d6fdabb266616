# Each test has series that must fire its alert, and look-alikes that must not.
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: audit failing, also before the first scrape, and clearing
    interval: 1m
    input_series:
      - series: augstream_audits_total{pipeline="early", engine="fused", result="fail"}
        values: 3x100
      - series: augstream_audits_total{pipeline="late", engine="fused", result="fail"}
        values: 0x39 1x60
      - series: augstream_audits_total{pipeline="sound", engine="fused", result="fail"}
        values: 0x100
      - series: augstream_audits_total{pipeline="sound", engine="fused", result="pass"}
        values: 0+9x100
    alert_rule_test:
      - eval_time: 1m
        alertname: AugstreamAuditFailing
        exp_alerts:
          - exp_labels: {pipeline: early, engine: fused, severity: critical}
            exp_annotations:
              summary: early on fused delivered outputs that failed the audit.
              action: Draw the failures with `augstream replay TO.audit DIR`, and run another --engine until you know why.
      - eval_time: 41m
        alertname: AugstreamAuditFailing
        exp_alerts:
          - exp_labels: {pipeline: late, engine: fused, severity: critical}
            exp_annotations:
              summary: late on fused delivered outputs that failed the audit.
              action: Draw the failures with `augstream replay TO.audit DIR`, and run another --engine until you know why.
      - {eval_time: 80m, alertname: AugstreamAuditFailing, exp_alerts: []}

  - name: audit silent, unless there is too little to audit
    interval: 1m
    input_series:
      - series: augstream_images_total{pipeline="off", engine="fused"}
        values: 0+60000x60
      - series: augstream_audits_total{pipeline="off", engine="fused", result="pass"}
        values: 0x60
      - series: augstream_images_total{pipeline="broken", engine="fused"}
        values: 0+600x60
      - series: augstream_audits_total{pipeline="broken", engine="fused", result="error"}
        values: 0+1x60
      - series: augstream_images_total{pipeline="quiet", engine="fused"}
        values: 0+600x60
      - series: augstream_audits_total{pipeline="quiet", engine="fused", result="pass"}
        values: 3x60
      - series: augstream_images_total{pipeline="sound", engine="fused"}
        values: 0+60000x60
      - series: augstream_audits_total{pipeline="sound", engine="fused", result="pass"}
        values: 0+60x60
      - series: augstream_audits_total{pipeline="sound", engine="fused", result="error"}
        values: 0+1x60
    alert_rule_test:
      - {eval_time: 5m, alertname: AugstreamAuditSilent, exp_alerts: []}
      - eval_time: 30m
        alertname: AugstreamAuditSilent
        exp_alerts:
          - exp_labels: {pipeline: off, engine: fused, severity: warning}
            exp_annotations:
              summary: No output of off on fused has been judged for an hour.
              action: Check that --audit-rate is above 0; if audits end in `error`, look for the cause in the worker's log.
          - exp_labels: {pipeline: broken, engine: fused, severity: warning}
            exp_annotations:
              summary: No output of broken on fused has been judged for an hour.
              action: Check that --audit-rate is above 0; if audits end in `error`, look for the cause in the worker's log.

  - name: rejections rising, and not a share that is steady or tiny
    interval: 1m
    input_series:
      - series: augstream_images_in_total{pipeline="rising", engine="fused"}
        values: 0+1000x130
      - series: augstream_images_rejected_total{pipeline="rising", engine="fused"}
        values: 0x100 200+200x29
      - series: augstream_images_in_total{pipeline="steady", engine="fused"}
        values: 0+1000x130
      - series: augstream_images_rejected_total{pipeline="steady", engine="fused"}
        values: 0+100x130
      - series: augstream_images_in_total{pipeline="tiny", engine="fused"}
        values: 0+1000x130
      - series: augstream_images_rejected_total{pipeline="tiny", engine="fused"}
        values: 0x100 5+5x29
    alert_rule_test:
      - {eval_time: 105m, alertname: AugstreamRejectionsRising, exp_alerts: []}
      - eval_time: 125m
        alertname: AugstreamRejectionsRising
        exp_alerts:
          - exp_labels: {pipeline: rising, severity: warning}
            exp_annotations:
              summary: rising rejects 20% of its images.
              action: Read the ids and reasons on the topic TO.rejected, and mend the producer or raise the limit that they name.

  - name: input expired, also before the first scrape, and clearing
    interval: 1m
    input_series:
      - series: augstream_records_expired_total{group="resumed"}
        values: 4x50
      - series: augstream_records_expired_total{group="overtaken"}
        values: 0x39 9x10
      - series: augstream_records_expired_total{group="sound"}
        values: 0x50
    alert_rule_test:
      - eval_time: 1m
        alertname: AugstreamInputExpired
        exp_alerts:
          - exp_labels: {group: resumed, severity: critical}
            exp_annotations:
              summary: The input of resumed deleted records before the job read them.
              action: Raise the input topic's retention or add workers, and send the missing records again.
      - eval_time: 41m
        alertname: AugstreamInputExpired
        exp_alerts:
          - exp_labels: {group: overtaken, severity: critical}
            exp_annotations:
              summary: The input of overtaken deleted records before the job read them.
              action: Raise the input topic's retention or add workers, and send the missing records again.

  - name: internal errors, and not bad images
    interval: 1m
    input_series:
      - series: augstream_images_rejected_total{pipeline="early", engine="fused", reason="internal"}
        values: 1x50
      - series: augstream_images_rejected_total{pipeline="late", engine="fused", reason="internal"}
        values: 0x39 1x10
      - series: augstream_images_rejected_total{pipeline="sound", engine="fused", reason="unreadable"}
        values: 0+5x50
    alert_rule_test:
      - eval_time: 1m
        alertname: AugstreamInternalErrors
        exp_alerts:
          - exp_labels: {pipeline: early, engine: fused, severity: warning}
            exp_annotations:
              summary: early on fused rejected samples for a fault of its own.
              action: Find the records with the fault `internal` on TO.rejected, and report the error with the image and the pipeline.
      - eval_time: 41m
        alertname: AugstreamInternalErrors
        exp_alerts:
          - exp_labels: {pipeline: late, engine: fused, severity: warning}
            exp_annotations:
              summary: late on fused rejected samples for a fault of its own.
              action: Find the records with the fault `internal` on TO.rejected, and report the error with the image and the pipeline.

  - name: lag growing, also across a change of pod, and not a backlog that is level or shrinks
    interval: 1m
    input_series:
      - series: augstream_lag_records{group="growing", instance="a"}
        values: 0+500x20 stale
      - series: augstream_lag_records{group="growing", instance="b"}
        values: _x21 10500+500x19
      - series: augstream_lag_records{group="level", instance="a"}
        values: 9000x40
      - series: augstream_lag_records{group="shrinking", instance="a"}
        values: 90000-500x40
      - series: augstream_lag_records{group="small", instance="a"}
        values: 0+1x40
    alert_rule_test:
      - {eval_time: 15m, alertname: AugstreamLagGrowing, exp_alerts: []}
      - eval_time: 35m
        alertname: AugstreamLagGrowing
        exp_alerts:
          - exp_labels: {group: growing, severity: warning}
            exp_annotations:
              summary: growing is falling behind its input.
              action: If back-pressure is high, give the brokers more network or disk; if not, add workers, up to one a partition.

  - name: stalled, and not idle or slow
    interval: 1m
    input_series:
      - series: augstream_lag_records{group="stuck", instance="a"}
        values: 40x20
      - series: augstream_records_total{group="stuck", instance="a"}
        values: 0+10x10 100x9
      - series: augstream_lag_records{group="idle", instance="a"}
        values: 0x20
      - series: augstream_records_total{group="idle", instance="a"}
        values: 100x20
      - series: augstream_lag_records{group="slow", instance="a"}
        values: 40x20
      - series: augstream_records_total{group="slow", instance="a"}
        values: 0x20
      - series: augstream_records_total{group="slow", instance="b"}
        values: 0+1x20
    alert_rule_test:
      - {eval_time: 12m, alertname: AugstreamStalled, exp_alerts: []}
      - eval_time: 16m
        alertname: AugstreamStalled
        exp_alerts:
          - exp_labels: {group: stuck, severity: critical}
            exp_annotations:
              summary: stuck has input waiting, and has finished no record for five minutes.
              action: If back-pressure is high, mend the output topic's brokers; if not, take a worker's thread dump and restart the job.

  - name: one worker's output blocked
    interval: 1m
    input_series:
      - series: augstream_backpressure_seconds_total{group="blocked", instance="a"}
        values: 0+60x20
      - series: augstream_backpressure_seconds_total{group="blocked", instance="b"}
        values: 0+3x20
      - series: augstream_backpressure_seconds_total{group="busy", instance="a"}
        values: 0+30x20
    alert_rule_test:
      - {eval_time: 3m, alertname: AugstreamOutputBlocked, exp_alerts: []}
      - eval_time: 10m
        alertname: AugstreamOutputBlocked
        exp_alerts:
          - exp_labels: {group: blocked, severity: warning}
            exp_annotations:
              summary: A worker of blocked does little but wait for Kafka to take its outputs.
              action: Check the output topic's brokers for full disks, quotas, and partitions short of replicas.

  - name: restarting, as workers or as a process, and not one lost pod
    interval: 1m
    input_series:
      - series: augstream_restarts{group="workers", instance="a"}
        values: 0 0 1 1 2 2 3x60
      - series: augstream_restarts{group="process", instance="p"}
        values: 0x66
      - series: process_start_time_seconds{instance="p"}
        values: 1 1 120 120 240 240 360x60
      - series: augstream_restarts{group="once", instance="b"}
        values: 7 7 7 stale
      - series: augstream_restarts{group="once", instance="c"}
        values: _ _ _ _ 8x62
      - series: process_start_time_seconds{instance="stranger"}
        values: 0+60x66
    alert_rule_test:
      - {eval_time: 5m, alertname: AugstreamRestarting, exp_alerts: []}
      - eval_time: 8m
        alertname: AugstreamRestarting
        exp_alerts:
          - exp_labels: {group: workers, severity: critical}
            exp_annotations:
              summary: workers has restarted at least three times in half an hour.
              action: Read the cause in the job's log or Flink's UI; if a worker was killed for its memory, give it more.
          - exp_labels: {group: process, severity: critical}
            exp_annotations:
              summary: process has restarted at least three times in half an hour.
              action: Read the cause in the job's log or Flink's UI; if a worker was killed for its memory, give it more.
      - {eval_time: 60m, alertname: AugstreamRestarting, exp_alerts: []}

  - name: input unreachable, and not for a broker's restart
    interval: 1m
    input_series:
      - series: augstream_input_up{group="cut", instance="a"}
        values: 1 1 0x10
      - series: augstream_input_up{group="blip", instance="a"}
        values: 1 1 1 1 0 0 1x6
    alert_rule_test:
      - {eval_time: 4m, alertname: AugstreamInputUnreachable, exp_alerts: []}
      - eval_time: 5m
        alertname: AugstreamInputUnreachable
        exp_alerts:
          - exp_labels: {group: cut, severity: critical}
            exp_annotations:
              summary: cut gets no answer about its input topic, so its lag is unknown.
              action: Check that the brokers are up, that the topic exists, and that the job's credentials still hold.

  - name: down, and not moved to another pod
    interval: 1m
    input_series:
      - series: augstream_restarts{group="dead", instance="a"}
        values: 0x5 stale
      - series: augstream_busy_seconds_total{group="dead", instance="a"}
        values: 0+30x5 stale
      - series: augstream_restarts{group="moved", instance="a"}
        values: 0x5 stale
      - series: augstream_busy_seconds_total{group="moved", instance="a"}
        values: 0+30x5 stale
      - series: augstream_busy_seconds_total{group="moved", instance="b"}
        values: _x8 0+30x60
    alert_rule_test:
      - {eval_time: 8m, alertname: AugstreamDown, exp_alerts: []}
      - eval_time: 60m
        alertname: AugstreamDown
        exp_alerts:
          - exp_labels: {group: dead, severity: critical}
            exp_annotations:
              summary: dead ran in the last six hours, and has no worker now.
              action: Read why it ended in the job's log, and start it again; silence this if you stopped it.
