# Apart from the overlays, because deleting a KafkaTopic deletes its records.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [topics.yaml]
labels:
  - pairs: {strimzi.io/cluster: kafka}
patches:
  - target: {kind: KafkaTopic}
    patch: |
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata: {name: each}
      spec:
        replicas: 3
        config:
          min.insync.replicas: "2"
          # The largest record, 64 MiB, and 1 MiB for its key and headers.
          max.message.bytes: "68157440"
          # An output has its input's timestamp, so a limit on age could delete it as it is written.
          message.timestamp.type: CreateTime
          retention.ms: "-1"
          retention.bytes: "-1"
          cleanup.policy: delete
  - target: {kind: KafkaTopic, name: images.out.audit}
    patch: |
      apiVersion: kafka.strimzi.io/v1
      kind: KafkaTopic
      metadata: {name: images.out.audit}
      spec:
        config:
          # Reports hold users' images, so they stay for a week, in segments of a day.
          retention.ms: "604800000"
          segment.ms: "86400000"
