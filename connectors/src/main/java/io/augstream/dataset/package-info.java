/**
 * Datasets on disk: folders of images, with masks, COCO or YOLO annotations, and WebDataset shards.
 * Listing reads no pixels. Imports {@code batch}, {@code image}, {@code sample} and {@code codec}.
 */
package io.augstream.dataset;
