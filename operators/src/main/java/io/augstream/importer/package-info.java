/**
 * Turns pipelines that Albumentations saved into pipeline files. Imports {@code pipeline} and
 * {@code step}, and knows steps only by name.
 */
package io.augstream.importer;
