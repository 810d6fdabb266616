/** The input: WebDataset tars, as records and as shards, and how samples are shuffled into them. */
package io.augstream.batch;
