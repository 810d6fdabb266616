/**
 * Contact sheets: outputs side by side, with their targets drawn in. Text is drawn in OpenCV's
 * built-in strokes, so a machine needs no fonts and no display.
 */
package io.augstream.cli.sheet;
