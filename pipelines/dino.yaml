# DINO's multi-crop: two global views (image.0 and image.1), then eight local ones.
#
# Departures:
# - The blur is a true Gaussian with a mirrored border; Pillow approximates one with box filters.
# - Colours use torchvision's arithmetic on tensors, not Pillow's.
steps: []
views:
  - steps:
      - &global {random_resized_crop: {size: 224, scale: [0.4, 1], interpolation: bicubic}}
      - &flip_and_colour
        compose:
          transforms:
            - random_horizontal_flip
            - color_jitter: {brightness: 0.4, contrast: 0.4, saturation: 0.2, hue: 0.1, p: 0.8}
            - random_grayscale: {p: 0.2}
      - gaussian_blur: {kernel_size: 23, sigma: [0.1, 2]}
  - steps:
      - *global
      - *flip_and_colour
      - gaussian_blur: {kernel_size: 23, sigma: [0.1, 2], p: 0.1}
      - random_solarize: {threshold: 128, p: 0.2}
  - count: 8
    steps:
      - random_resized_crop: {size: 96, scale: [0.05, 0.4], interpolation: bicubic}
      - *flip_and_colour
      - gaussian_blur: {kernel_size: 23, sigma: [0.1, 2], p: 0.5}

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
