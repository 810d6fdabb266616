/** What a step is made of: its declaration, its source of randomness and its view of the canvas. */
package io.augstream.step;
