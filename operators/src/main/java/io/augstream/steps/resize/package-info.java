/** Steps that resize, alone or with a crop or a pad. */
package io.augstream.steps.resize;
