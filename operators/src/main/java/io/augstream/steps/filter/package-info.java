/** Steps that blur, sharpen, add noise or compress. */
package io.augstream.steps.filter;
