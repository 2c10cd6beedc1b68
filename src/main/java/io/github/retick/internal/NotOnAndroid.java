package io.github.retick.internal;

/** Marks code that names what Android API 26 lacks, and that runs only where the JDK's own classes have been met. */
public @interface NotOnAndroid {}
