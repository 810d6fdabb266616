# SimCLR's two views of an ImageNet picture.
#
# Departures:
# - The crop is torchvision's, antialiased and with areas from 0.08, in place of TensorFlow's
#   sampler, which also demands a tenth of the image.
# - The blur's sigma is drawn for each image, not once for a batch, and the image is mirrored past
#   its edges.
# - Colours are rounded to 8 bits after each change, and contrast blends with the mean grey, not
#   with each channel's mean.
views: 2
steps:
  - random_resized_crop: {size: 224, interpolation: bicubic}
  - random_horizontal_flip
  - color_jitter: {brightness: 0.8, contrast: 0.8, saturation: 0.8, hue: 0.2, p: 0.8}
  - random_grayscale: {p: 0.2}
  - gaussian_blur: {kernel_size: 23, sigma: [0.1, 2], p: 0.5}

# The source keeps levels in 0..1, which is what the client makes of bytes with no mean or std.
output: {dtype: uint8}
