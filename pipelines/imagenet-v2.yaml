# torchvision's second ImageNet training recipe, behind its IMAGENET1K_V2 ResNet-50 weights.
#
# Departures:
# - The choice of MixUp or CutMix, its share and its rectangle are drawn for each sample, not once
#   for a batch. The partner is the sample before in the input record.
# - Repeating each sample four times stays with the trainer's sampler, and label smoothing (0.1)
#   with its loss.
steps:
  - random_resized_crop: {size: 176}
  - random_horizontal_flip
  - trivial_augment_wide
  - random_erasing: {p: 0.1}
  - random_choice:
      transforms:
        - mix_up: {alpha: 0.2}
        - cut_mix: {alpha: 1}

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
