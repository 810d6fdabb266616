/** Steps that mirror, or turn by right angles. */
package io.augstream.steps.flip;
