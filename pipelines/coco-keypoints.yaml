# HRNet's top-down recipe for COCO keypoints, at 192 x 256. It wants one sample for each person:
# read the annotations with --coco and --per-box. For validation, use the one step
# `crop_to_box: {size: [256, 192]}`.
#
# Departures:
# - The flip follows the warp, which comes to the same, since the angle is as likely either way.
# - A joint that leaves the canvas gets visibility 0; HRNet gives its heatmap no weight instead.
# - Building the heatmaps stays with the trainer.
steps:
  - crop_to_box:
      size: [256, 192]
      margin: 1.25
      half_body_p: 0.3
      half_body_min_joints: 9
      half_body_margin: 1.5
      upper_body_p: 0.69 # HRNet asks whether a unit normal is under 0.5
      scale_std: 0.35
      rotation_p: 0.6
      rotation_std: 45
  - random_horizontal_flip

targets:
  flip_pairs: [[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12], [13, 14], [15, 16]]

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
