# YOLOv5's training recipe at 640, with its low-augmentation settings. For validation, use the one
# step `letterbox: {size: 640, antialias: false}`. For boxes alone, read COCO with
# --no-segments: each instance mask adds 400 kB to a result.
#
# Departures:
# - The three partners come from the input record, not from the whole data set.
# - The short side is rounded to the nearest pixel, not up, and the shift is in whole pixels.
# - A box's 10% is of its whole area, also where the mosaic's edge cut it before the warp.
# - Every hue turns alike, by up to 2.7 degrees; YOLO's multiplier turns red by none and the
#   wheel's end by twice that.
# - Boxes are x1, y1, x2, y2 in pixels, not normalised centres and sizes.
steps:
  - longest_max_size: {max_size: 640, antialias: false}
  - mosaic: {size: 1280, fill: 114}
  - affine:
      size: 640
      scale: [0.5, 1.5]
      keep_ratio: true
      translate_percent: [-0.1, 0.1]
      fill: 114
      p: 1
  # YOLOv5 runs these four where Albumentations is installed.
  - blur: {p: 0.01}
  - median_blur: {p: 0.01}
  - to_gray: {p: 0.01}
  - clahe: {p: 0.01}
  - hsv_gain: {hue: 0.015, saturation: 0.7, value: 0.4}
  - random_horizontal_flip

targets: {min_box_side: 2, max_box_aspect: 100, min_box_visibility: 0.1}
