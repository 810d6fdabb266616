/** Steps that run other steps. */
package io.augstream.steps.flow;
