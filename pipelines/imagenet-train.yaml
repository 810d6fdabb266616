# torchvision's first ImageNet training recipe. It departs from its source in nothing.
steps:
  - random_resized_crop: {size: 224}
  - random_horizontal_flip

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
