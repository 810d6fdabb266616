/**
 * The output format: one safetensors document for each sample, rejections as JSON, and the folder
 * that holds both. Imports {@code image}, {@code sample} and {@code pipeline}; knows nothing of
 * Kafka.
 */
package io.augstream.tensor;
