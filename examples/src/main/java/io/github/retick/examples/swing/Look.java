package io.github.retick.examples.swing;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.LayoutManager;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.plaf.basic.BasicButtonUI;
import javax.swing.plaf.basic.BasicGraphicsUtils;

/** Colours, flat widgets and short ways to draw. */
public final class Look {
    public static final Color PANEL = new Color(0x161a26);
    public static final Color RAISED = new Color(0x2a3147);
    public static final Color TEXT = new Color(0xf2f4fa);
    public static final Color DIM = new Color(0x8d96b0);
    public static final Color RED = new Color(0xff4d5e);
    public static final Color GOLD = new Color(0xffc247);
    public static final Color GREEN = new Color(0x4fdc9a);
    public static final Color BLUE = new Color(0x5cc8ff);

    private Look() {}

    public static Font font(int size) {
        return new Font(Font.SANS_SERIF, Font.BOLD, size);
    }

    public static JPanel panel(LayoutManager layout, int margin) {
        JPanel panel = new JPanel(layout);
        panel.setBackground(PANEL);
        panel.setBorder(BorderFactory.createEmptyBorder(margin, margin, margin, margin));
        return panel;
    }

    public static JLabel label(String text, Color colour) {
        JLabel label = new JLabel(text);
        label.setFont(font(12));
        label.setForeground(colour);
        return label;
    }

    /** A button that leaves the keyboard to the game. */
    public static JButton button(String text, Runnable action) {
        JButton button = new JButton(text);
        button.setUI(new BasicButtonUI() {
            @Override
            protected void paintText(Graphics g, AbstractButton owner, Rectangle area, String shown) {
                g.setColor(owner.isEnabled() ? owner.getForeground() : DIM.darker());
                BasicGraphicsUtils.drawString(
                        owner,
                        (Graphics2D) g,
                        shown,
                        area.x,
                        area.y + g.getFontMetrics().getAscent());
            }
        });
        button.setFocusable(false);
        button.setFont(font(12));
        button.setBorder(BorderFactory.createEmptyBorder(7, 4, 7, 4));
        button.addActionListener(event -> action.run());
        light(button, false);
        return button;
    }

    public static void light(JButton button, boolean on) {
        button.setBackground(on ? BLUE : RAISED);
        button.setForeground(on ? PANEL : TEXT);
    }

    /** A copy of {@code graphics} that draws smooth edges. */
    public static Graphics2D smooth(Graphics graphics) {
        Graphics2D g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        return g;
    }

    public static Color fade(Color colour, int alpha) {
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
    }

    /** An {@code align} of 0 starts the text at {@code x}, 0.5 centres it, and 1 ends it there. */
    public static void text(Graphics2D g, Color colour, int size, String text, double x, double y, double align) {
        g.setColor(colour);
        g.setFont(font(size));
        g.drawString(text, (float) (x - align * g.getFontMetrics().stringWidth(text)), (float) y);
    }

    public static void box(Graphics2D g, Color colour, double x, double y, double width, double height, double round) {
        g.setColor(colour);
        g.fill(new RoundRectangle2D.Double(x, y, width, height, round, round));
    }

    public static void oval(Graphics2D g, Color colour, double x, double y, double radiusX, double radiusY) {
        g.setColor(colour);
        g.fill(new Ellipse2D.Double(x - radiusX, y - radiusY, 2 * radiusX, 2 * radiusY));
    }

    public static void polygon(Graphics2D g, Color colour, double... xy) {
        Path2D path = new Path2D.Double();
        path.moveTo(xy[0], xy[1]);
        for (int i = 2; i < xy.length; i += 2) {
            path.lineTo(xy[i], xy[i + 1]);
        }
        g.setColor(colour);
        g.fill(path);
    }
}
