# Test with: promtool test rules alerts.test.yaml
groups:
  - name: augstream
    rules:
      # A worker audits its first outputs, so a failure may precede the first scrape, where increase() can't see it.
      - alert: AugstreamAuditFailing
        expr: |
          sum by (job, pipeline, engine) (
            increase(augstream_audits_total{result="fail"}[30m]) > 0
            or (augstream_audits_total{result="fail"} > 0 unless augstream_audits_total{result="fail"} offset 30m)
          )
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.pipeline }} on {{ $labels.engine }} delivered outputs that failed the audit."
          action: Draw the failures with `augstream replay TO.audit DIR`, and run another --engine until you know why.

      # At the default rate, 500,000 images bring 15 audits even where whole records of 32 are chosen.
      - alert: AugstreamAuditSilent
        expr: |
          (
            sum by (job, pipeline, engine) (increase(augstream_images_total[1h])) > 500000
            or sum by (job, pipeline, engine) (increase(augstream_audits_total{result="error"}[1h])) > 0
          )
          unless sum by (job, pipeline, engine) (increase(augstream_audits_total{result!="error"}[1h])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "No output of {{ $labels.pipeline }} on {{ $labels.engine }} has been judged for an hour."
          action: Check that --audit-rate is above 0; if audits end in `error`, look for the cause in the worker's log.

      - alert: AugstreamRejectionsRising
        expr: |
          sum by (job, pipeline) (rate(augstream_images_rejected_total[10m]))
            / sum by (job, pipeline) (rate(augstream_images_in_total[10m])) > 0.01
          unless
          sum by (job, pipeline) (rate(augstream_images_rejected_total[10m]))
            / sum by (job, pipeline) (rate(augstream_images_in_total[10m]))
          <= 2 * sum by (job, pipeline) (rate(augstream_images_rejected_total[6h] offset 1h))
            / sum by (job, pipeline) (rate(augstream_images_in_total[6h] offset 1h))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pipeline }} rejects {{ $value | humanizePercentage }} of its images."
          action: Read the ids and reasons on the topic TO.rejected, and mend the producer or raise the limit that they name.

      - alert: AugstreamInternalErrors
        expr: |
          sum by (job, pipeline, engine) (
            increase(augstream_images_rejected_total{reason="internal"}[30m]) > 0
            or (augstream_images_rejected_total{reason="internal"} > 0 unless augstream_images_rejected_total{reason="internal"} offset 30m)
          )
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pipeline }} on {{ $labels.engine }} rejected samples for a fault of its own."
          action: Find the records with the fault `internal` on TO.rejected, and report the error with the image and the pipeline.

      # A job that resumes counts at once, before the first scrape.
      - alert: AugstreamInputExpired
        expr: |
          sum by (job, group) (
            increase(augstream_records_expired_total[30m]) > 0
            or (augstream_records_expired_total > 0 unless augstream_records_expired_total offset 30m)
          )
        labels: {severity: critical}
        annotations:
          summary: "The input of {{ $labels.group }} deleted records before the job read them."
          action: Raise the input topic's retention or add workers, and send the missing records again.

      # Lag saws up and down with checkpoints, so its recent troughs are compared with its earlier peaks.
      - alert: AugstreamLagGrowing
        expr: |
          min_over_time(max by (job, group) (augstream_lag_records)[5m:30s]) > 100
          > max_over_time(max by (job, group) (augstream_lag_records)[5m:30s] offset 10m)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.group }} is falling behind its input."
          action: If back-pressure is high, give the brokers more network or disk; if not, add workers, up to one a partition.

      - alert: AugstreamStalled
        expr: |
          max by (job, group) (augstream_lag_records) > 0
          unless sum by (job, group) (increase(augstream_records_total[3m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.group }} has input waiting, and has finished no record for five minutes."
          action: If back-pressure is high, mend the output topic's brokers; if not, take a worker's thread dump and restart the job.

      - alert: AugstreamOutputBlocked
        expr: max by (job, group) (rate(augstream_backpressure_seconds_total[2m])) > 0.9
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A worker of {{ $labels.group }} does little but wait for Kafka to take its outputs."
          action: Check the output topic's brokers for full disks, quotas, and partitions short of replicas.

      # Flink counts the restarts of its workers, but not those of a process that holds the whole job.
      - alert: AugstreamRestarting
        expr: |
          changes(max by (job, group) (augstream_restarts)[30m:15s]) >= 3
          or max by (job, group) (
            (augstream_restarts >= bool 0) * on (job, instance) group_left changes(process_start_time_seconds[30m])
          ) >= 3
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.group }} has restarted at least three times in half an hour."
          action: Read the cause in the job's log or Flink's UI; if a worker was killed for its memory, give it more.

      - alert: AugstreamInputUnreachable
        expr: max by (job, group) (augstream_input_up) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.group }} gets no answer about its input topic, so its lag is unknown."
          action: Check that the brokers are up, that the topic exists, and that the job's credentials still hold.

      # A dead pod leaves no target for `up` to report on.
      - alert: AugstreamDown
        expr: |
          count by (job, group) (last_over_time(augstream_restarts[6h]))
          unless count by (job, group) (augstream_busy_seconds_total)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.group }} ran in the last six hours, and has no worker now."
          action: Read why it ended in the job's log, and start it again; silence this if you stopped it.
