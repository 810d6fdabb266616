/** Steps that mix a sample, and its targets, with others of its record. */
package io.augstream.steps.mixing;
