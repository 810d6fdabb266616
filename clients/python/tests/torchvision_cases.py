"""The parameters on which steps are compared with torchvision, and every tolerance."""

from typing import NamedTuple


class Tolerance(NamedTuple):
    """All but a `share` of the elements must be within `amount`."""

    amount: float
    share: float = 0


TOLERANCES = {
    "exact": Tolerance(0),
    "rounding": Tolerance(1),
    # The second pass amplifies the rounding of the first.
    "cubic": Tolerance(2),
    # Each operation rounds, and the next may amplify that.
    "chain": Tolerance(4),
    # A threshold or a histogram after a rounding turns a level into a jump.
    "jumps": Tolerance(4, 0.05),
    # A pixel's center that falls on an edge between two others may go to either.
    "ties": Tolerance(0, 0.02),
    # The weights of a blend can't be fixed, only drawn close to a half.
    "blend": Tolerance(8),
    "coordinates": Tolerance(0.01),
    # Where torchvision's own boxes and keypoints miss its pixels.
    "a pixel": Tolerance(1.01),
    # For distributions, the share is the largest gap between the two cumulative ones. Chance alone
    # makes one as wide about once in 8,000 times, between samples of 2,000 and 1,000 draws.
    "distribution of levels": Tolerance(1, 0.085),
    "distribution of numbers": Tolerance(0.001, 0.085),
}

BILINEAR = {"interpolation": "bilinear"}
NEAREST = {"interpolation": "nearest"}
FILL = {"fill": [10, 200, 90], "fill_mask": 9}
INVERT = {"random_invert": {"p": 1}}
POSTERIZE = {"random_posterize": {"bits": 2, "p": 1}}
DARKEN = {"color_jitter": {"brightness": [0.5, 0.5]}}


def fixed(**amounts):
    return {name: [amount, amount] for name, amount in amounts.items()}


# A step, parameters that leave it few outcomes, the tolerance for its pixels, and perhaps one for
# its boxes and keypoints.
OUTCOMES = [
    ("center_crop", {"size": [20, 23]}, "exact"),
    ("center_crop", {"size": 21}, "exact"),
    ("center_crop", {"size": [56, 30]}, "exact", "a pixel"),
    ("center_crop", {"size": [57, 58]}, "exact", "a pixel"),
    ("pad", {"padding": 2}, "exact"),
    ("pad", {"padding": [1, 4], **FILL}, "exact"),
    ("pad", {"padding": [3, -2, -1, 4]}, "exact"),
    *(
        ("pad", {"padding": [1, 2, 3, 4], "padding_mode": mode}, "exact")
        for mode in ("edge", "reflect", "symmetric")
    ),
    ("random_crop", {"size": [31, 32]}, "exact"),
    ("random_crop", {"size": [38, 36], "padding": [1, 0], "pad_if_needed": True, **FILL}, "exact"),
    ("random_horizontal_flip", {}, "exact"),
    ("random_vertical_flip", {}, "exact"),
    ("random_zoom_out", {**fixed(side_range=1.055), **FILL}, "exact"),
    ("random_iou_crop", {"min_scale": 0.965, "max_scale": 0.965, "sampler_options": [0]}, "exact"),
    ("resize", {"size": 20}, "rounding"),
    ("resize", {"size": 20, "max_size": 25}, "rounding"),
    ("resize", {"size": None, "max_size": 44}, "rounding"),
    ("resize", {"size": [70, 13]}, "rounding"),
    ("resize", {"size": [7, 9]}, "rounding"),
    ("resize", {"size": 14, "antialias": False}, "rounding"),
    ("resize", {"size": [19, 60], "interpolation": "bicubic"}, "cubic"),
    ("resize", {"size": [19, 60], "interpolation": "bicubic", "antialias": False}, "cubic"),
    ("resize", {"size": [23, 61], "interpolation": "nearest-exact"}, "ties"),
    ("random_resize", {"min_size": 20, "max_size": 24}, "rounding"),
    ("random_shortest_size", {"min_size": [15, 29, 41], "max_size": 50}, "rounding"),
    ("scale_jitter", {"target_size": [40, 30], **fixed(scale_range=1)}, "rounding"),
    ("scale_jitter", {"target_size": [30, 40], **fixed(scale_range=0.7)}, "rounding"),
    ("random_resized_crop", {"size": [17, 40], **fixed(scale=0.62, ratio=1.05)}, "rounding"),
    ("random_resized_crop", {"size": 16, **fixed(scale=1, ratio=1.7)}, "rounding"),
    ("random_resized_crop", {"size": 16, **fixed(scale=1, ratio=0.6)}, "rounding"),
    ("random_rotation", {**fixed(degrees=25), **BILINEAR}, "rounding"),
    ("random_rotation", {**fixed(degrees=-25), **NEAREST, **FILL}, "ties"),
    ("random_rotation", {**fixed(degrees=17), "center": [12, 20], **NEAREST}, "ties"),
    ("random_rotation", {**fixed(degrees=33), "expand": True, **NEAREST}, "ties", "a pixel"),
    ("random_rotation", {**fixed(degrees=90), "expand": True, **NEAREST}, "exact"),
    ("random_affine", {**fixed(degrees=20, scale=0.8, shear=10), **BILINEAR}, "rounding"),
    ("random_affine", {**fixed(degrees=-8), "shear": [7, 7, -12, -12], **NEAREST, **FILL}, "ties"),
    ("random_affine", {**fixed(degrees=11, scale=1.2), "center": [9, 14], **NEAREST}, "ties"),
    ("random_affine", {"degrees": 0, "translate": [0.025, 0.025], **NEAREST}, "exact"),
    ("random_perspective", {"distortion_scale": 0.07, "p": 1, **BILINEAR}, "rounding"),
    *(("color_jitter", fixed(brightness=factor), "rounding") for factor in (0.37, 1.6)),
    *(("color_jitter", fixed(contrast=factor), "rounding") for factor in (0.37, 1.6)),
    *(("color_jitter", fixed(saturation=factor), "rounding") for factor in (0, 0.37, 1.6)),
    *(("color_jitter", fixed(hue=turn), "rounding") for turn in (-0.5, -0.07, 0.31)),
    ("color_jitter", fixed(brightness=1.3, contrast=0.6, saturation=1.4, hue=0.2), "chain"),
    (
        "random_photometric_distort",
        fixed(brightness=1.3, contrast=0.6, saturation=1.4, hue=0.2),
        "chain",
    ),
    ("grayscale", {"num_output_channels": 3}, "rounding"),
    ("random_grayscale", {"p": 0.5}, "rounding"),
    ("random_channel_permutation", {}, "exact"),
    ("random_invert", {}, "exact"),
    *(("random_posterize", {"bits": bits}, "exact") for bits in (0, 3, 8)),
    *(("random_solarize", {"threshold": level}, "exact") for level in (0, 128, 99.5)),
    ("random_autocontrast", {}, "rounding"),
    ("random_equalize", {}, "exact"),
    *(("random_adjust_sharpness", {"sharpness_factor": x}, "rounding") for x in (0, 0.4, 2)),
    ("gaussian_blur", {"kernel_size": 9, "sigma": 1.3}, "rounding"),
    ("gaussian_blur", {"kernel_size": [3, 11], "sigma": 4}, "rounding"),
    ("gaussian_noise", {"mean": 0.3, "sigma": 0}, "rounding"),
    ("jpeg", {"quality": [20, 22]}, "exact"),
    ("jpeg", {"quality": 90}, "exact"),
    ("random_erasing", {**fixed(scale=0.55, ratio=0.9), "value": [1, 0, 0.2]}, "exact"),
    ("compose", {"transforms": [POSTERIZE, {"pad": {"padding": 1}}, INVERT]}, "exact"),
    ("random_apply", {"transforms": [INVERT, DARKEN]}, "rounding"),
    ("random_choice", {"transforms": [INVERT, POSTERIZE, DARKEN]}, "rounding"),
    ("random_order", {"transforms": [INVERT, POSTERIZE, DARKEN]}, "rounding"),
    ("trivial_augment_wide", {"num_magnitude_bins": 6, **BILINEAR}, "chain"),
    ("rand_augment", {"num_ops": 1, **NEAREST, "fill": 77}, "jumps"),
    ("rand_augment", {"num_ops": 1, "magnitude": 29, **BILINEAR}, "chain"),
    *(
        ("auto_augment", {"policy": policy, **BILINEAR}, "jumps")
        for policy in ("imagenet", "cifar10", "svhn")
    ),
    ("aug_mix", {"mixture_width": 1, "chain_depth": 1, "alpha": 1000, "severity": 10}, "blend"),
]

# Ranges are wide, and far from even about 1, where a uniform draw differs most from a log-uniform.
MOVES = [
    ("random_crop", {"size": [20, 36], "padding": [0, 3], "pad_if_needed": True}),
    ("random_horizontal_flip", {"p": 0.3}),
    ("random_vertical_flip", {"p": 0.3}),
    ("random_zoom_out", {"side_range": [1, 4], "p": 0.9}),
    ("random_iou_crop", {"sampler_options": [0, 0.3, 0.7, 1]}),
    ("random_resize", {"min_size": 8, "max_size": 16}),
    ("random_shortest_size", {"min_size": [8, 8, 12, 30], "max_size": 35}),
    ("scale_jitter", {"target_size": [30, 20]}),
    ("random_resized_crop", {"size": 8, "ratio": [0.25, 4]}),
    ("random_rotation", {"degrees": 40}),
    ("random_affine", {"degrees": [-10, 50], "translate": [0.3, 0.1]}),
    ("random_affine", {"degrees": 0, "scale": [0.3, 2]}),
    ("random_affine", {"degrees": 0, "shear": [-30, 10, 0, 20]}),
    ("random_perspective", {"p": 0.9}),
]

RECOLORS = [
    ("color_jitter", {"brightness": 0.8}),
    ("color_jitter", {"contrast": 1.2}),
    ("color_jitter", {"saturation": [0.2, 2]}),
    ("color_jitter", {"hue": 0.2}),
    ("random_photometric_distort", {}),
    ("random_channel_permutation", {}),
    ("gaussian_blur", {"kernel_size": 9}),
    ("gaussian_noise", {"mean": 0.02, "sigma": 0.035}),
    ("jpeg", {"quality": [2, 40]}),
    ("random_erasing", {"p": 0.9, "ratio": [0.1, 5]}),
    ("random_apply", {"transforms": [INVERT], "p": 0.2}),
    ("random_choice", {"transforms": [INVERT, POSTERIZE, DARKEN], "p": [5, 1, 2]}),
    ("random_order", {"transforms": [INVERT, POSTERIZE, DARKEN]}),
    ("trivial_augment_wide", NEAREST),
    ("rand_augment", NEAREST),
    *(("auto_augment", {"policy": name, **NEAREST}) for name in ("imagenet", "cifar10", "svhn")),
    ("aug_mix", {"mixture_width": 2, "alpha": 0.5, **NEAREST}),
]

# These can't be among a view's own steps, so each takes a command of its own.
CROPS = [
    ("five_crop", {"size": [20, 23]}),
    ("ten_crop", {"size": [20, 23]}),
    ("ten_crop", {"size": 21, "vertical_flip": True}),
]
MIXES = [
    ("mix_up", {"alpha": 0.4, "num_classes": 2}),
    ("cut_mix", {"alpha": 0.5, "num_classes": 2}),
]

ELASTIC = [
    ("elastic_transform", {}),
    ("elastic_transform", {"alpha": [30, 12], "sigma": 2}),
]
