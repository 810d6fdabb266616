# MMSegmentation's training recipe for Cityscapes. Masks should hold train ids, with 255 for
# unlabelled pixels; `mask_map` under `targets` can rename others.
#
# Departures:
# - The scaled sides are truncated, not rounded, and a portrait image is fitted to the same
#   landscape frame, not to a turned one.
# - Masks are sampled at pixel centres, as the image is; OpenCV's nearest lies up to a pixel off.
# - The padding is the mean colour in whole levels, so within 0.01 of 0 once normalised.
steps:
  - scale_jitter: {target_size: [2048, 1024], scale_range: [0.5, 2.0], antialias: false}
  - class_share_crop: {size: [512, 1024], max_share: 0.75, ignore: 255}
  - random_horizontal_flip
  - random_brightness_contrast: {brightness_limit: 0.1255, contrast_limit: 0, p: 0.5} # 32 levels
  # A coin toss puts contrast before or after saturation and hue.
  - random_choice:
      transforms:
        - compose:
            transforms:
              - &contrast
                random_brightness_contrast: {brightness_limit: 0, contrast_limit: 0.5, p: 0.5}
              - &saturation
                hsv_gain: {saturation: 0.5, p: 0.5}
              - &hue
                hue_saturation_value: {hue_shift_limit: 18, sat_shift_limit: 0, val_shift_limit: 0, p: 0.5}
        - compose:
            transforms: [*saturation, *hue, *contrast]
  - pad_if_needed: {min_height: 512, min_width: 1024, position: top_left, fill: mean}

targets: {mask_fill: 255}

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
