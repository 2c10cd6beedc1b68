package io.github.retick.state.internal.capture.classfile;

/** The instructions of the JVM that this package tells apart. */
final class Opcodes {
    static final int ACONST_NULL = 1;
    static final int BIPUSH = 16;
    static final int SIPUSH = 17;
    static final int LDC = 18;
    static final int LDC_W = 19;
    static final int LDC2_W = 20;
    static final int FIRST_STORE = 54;
    static final int LAST_LOCAL_STORE = 78;
    static final int IADD = 96;
    static final int ISUB = 100;
    static final int IMUL = 104;
    static final int IDIV = 108;
    static final int ISHL = 120;
    static final int IINC = 132;
    static final int GOTO = 167;
    static final int TABLESWITCH = 170;
    static final int LOOKUPSWITCH = 171;
    static final int GETSTATIC = 178;
    static final int PUTSTATIC = 179;
    static final int GETFIELD = 180;
    static final int PUTFIELD = 181;
    static final int INVOKEVIRTUAL = 182;
    static final int INVOKESPECIAL = 183;
    static final int INVOKESTATIC = 184;
    static final int INVOKEINTERFACE = 185;
    static final int INVOKEDYNAMIC = 186;
    static final int NEWARRAY = 188;
    static final int ANEWARRAY = 189;
    static final int ARRAYLENGTH = 190;
    static final int WIDE = 196;
    static final int MULTIANEWARRAY = 197;

    private Opcodes() {}
}
