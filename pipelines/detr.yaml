# DETR's multi-scale training recipe. Results differ in size, so the trainer pads each batch. For
# validation, use the one step `resize: {size: 800, max_size: 1333}`.
#
# Departures:
# - Where the long side is capped, a side may come out a pixel or two from DETR's.
# - Boxes are x1, y1, x2, y2 in pixels, not normalised centres and sizes.
steps:
  - random_horizontal_flip
  - random_apply:
      p: 0.5
      transforms:
        - random_shortest_size: {min_size: [400, 500, 600]}
        - random_size_crop: {side: [384, 600]}
  - random_shortest_size:
      min_size: [480, 512, 544, 576, 608, 640, 672, 704, 736, 768, 800]
      max_size: 1333

# The tensor stays in bytes, a quarter of the size; mean and std travel with it for the client.
output: {dtype: uint8, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}
