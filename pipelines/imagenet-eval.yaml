# torchvision's ImageNet evaluation. It departs from its source in nothing.
# To evaluate imagenet-v2, resize to 232; for deit, add "interpolation: bicubic".
steps:
  - resize: {size: 256}
  - center_crop: {size: 224}

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
