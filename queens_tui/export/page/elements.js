"use strict";

// A user's text reaches the page as text nodes, or in a picture that the SVG writer has escaped.
const byId = (id) => document.getElementById(id);
const page = JSON.parse(byId("data").textContent);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const button = (label, onclick, attributes = {}) =>
  Object.assign(html("button", attributes, label), { onclick });

const figures = (value) => value.toLocaleString("en", value < 1000 && value % 1
  ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

// Names from a program stand between backticks, so they are every second part.
const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
