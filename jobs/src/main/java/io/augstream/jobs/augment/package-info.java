/**
 * The augmentation job: each input record is taken apart, augmented and answered, sample by sample,
 * in one operator that is chained between Kafka's source and sink.
 */
package io.augstream.jobs.augment;
