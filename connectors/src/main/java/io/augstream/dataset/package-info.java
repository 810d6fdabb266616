/**
 * Datasets on disk: folders of images, with masks, COCO or YOLO annotations, and WebDataset shards.
 * Listing reads no pixels, and accounts for whatever it leaves out. Imports {@code batch}, {@code
 * image}, {@code sample}, {@code codec}, and the YAML reader of {@code pipeline}.
 */
package io.augstream.dataset;
